// Gives the markup of the page, or "" while it loads. Each open shadow root is
// written as a <template shadowrootmode>, whose slots the parser of pages fills.
(() => {
  if (document.readyState !== "complete") return "";
  const root = document.documentElement;
  const scopes = [document];
  for (const scope of scopes) {
    for (const element of scope.querySelectorAll("*")) {
      if (element.shadowRoot) scopes.push(element.shadowRoot);
    }
  }
  const shadowRoots = scopes.slice(1);
  if (shadowRoots.length === 0 || !root.getHTML) return "<!DOCTYPE html>" + root.outerHTML;
  const startTag = root.cloneNode(false).outerHTML.replace(/<\/html>$/, "");
  return "<!DOCTYPE html>" + startTag + root.getHTML({ shadowRoots }) + "</html>";
})();
