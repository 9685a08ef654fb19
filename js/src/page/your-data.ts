import { onEachPage } from "./theme";

onEachPage(async () => {
  if (document.querySelector("tp-your-data")) await import("../widgets/your-data/your-data");
});
