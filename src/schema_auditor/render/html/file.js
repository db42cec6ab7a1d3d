// The page by itself, where the browser's address bar holds the state.
const follow = () => show(location.hash.slice(1))?.scrollIntoView();

function filterBy(address) {
  if (address !== location.hash.slice(1)) history.pushState(null, "", `#${address}`);
  show(address);
}

for (const event of ["pageshow", "hashchange"]) addEventListener(event, follow);
// A link to the address that is already shown fires no event of its own.
addEventListener("click", ({ target }) => target.closest("a")?.hash === location.hash && follow());

Object.assign(byId("switch"), { hidden: false, textContent: "Light / dark" }).addEventListener("click", () => {
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});
