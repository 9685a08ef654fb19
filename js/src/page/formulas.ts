import "katex/dist/katex.css";
import { onEachPage } from "./theme";

onEachPage(async () => {
  const formulas = document.querySelectorAll<HTMLElement>(".arithmatex:not(:has(.katex))");
  if (!formulas.length) return;
  const { default: katex } = await import("katex");
  for (const formula of formulas) {
    // Each stands between \( and \), or \[ and \].
    const tex = formula.textContent.trim().slice(2, -2);
    const displayMode = formula.tagName === "DIV";
    katex.render(tex, formula, { displayMode, throwOnError: false });
    // A long one scrolls sideways on a phone, which a keyboard must be able to do too.
    if (displayMode) formula.tabIndex = 0;
  }
});
