import { isOnOwnComputer } from "../page/own-computer";
import type { site } from "../site";

/** Says why students could not open a package that leads to this address, or else returns "". */
export function obstacle(mode: typeof site.mode, address: URL) {
  if (mode !== "hosted") {
    return "A package opens the homework from a published site. Publish this site, and make the package there.";
  }
  if (isOnOwnComputer(address)) {
    return "This site is on your own computer, so its package works only there. For students, make it on the published site.";
  }
  if (address.protocol !== "https:") {
    return "This site's address does not start with https. A learning platform whose address does cannot show it.";
  }
  return "";
}
