import "katex/dist/katex.css";
import { onEachPage } from "./theme";

onEachPage(async () => {
  const formulas = document.querySelectorAll<HTMLElement>(".arithmatex:not(:has(.katex))");
  if (!formulas.length) return;
  const { default: katex } = await import("katex");
  for (const formula of formulas) {
    // Ours stand between \( and \), or \[ and \]. Any other is for the site's own MathJax.
    const tex = formula.textContent.trim().match(/^\\[([](.*)\\[)\]]$/s)?.[1];
    if (!tex) continue;
    const displayMode = formula.tagName === "DIV";
    katex.render(tex, formula, { displayMode, throwOnError: false });
    // A long one scrolls sideways on a phone, which a keyboard must be able to do too.
    if (displayMode) formula.tabIndex = 0;
  }
});
