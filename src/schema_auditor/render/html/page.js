// An address holds the whole state: either filters (tool=a&severity=error) or one place (clients).
// file.js and app.js each keep it in their own way, and define `filterBy`.
const byId = (id) => document.getElementById(id);
const chosen = () => new URLSearchParams([...new FormData(byId("filters"))].filter(([, value]) => value));
const count = (entries) => entries.reduce((sum, entry) => sum + Number(entry.dataset.count), 0);
const { style } = document.documentElement;

function show(address) {
  for (const select of byId("filters").querySelectorAll("select")) {
    const value = new URLSearchParams(address).get(select.name) ?? "";
    // A link from another report may name what this one lacks.
    if (![...select.options].some((option) => option.value === value)) select.add(new Option(value, value));
    select.value = value;
  }
  const wanted = [...chosen()];
  const findings = [...document.querySelectorAll(".finding")];
  for (const finding of findings) {
    finding.hidden = wanted.some(([field, value]) => finding.dataset[field] !== value);
  }
  for (const group of document.querySelectorAll(".group")) {
    const shown = count([...group.querySelectorAll(".finding:not([hidden])")]);
    group.hidden = !shown;
    group.querySelector(".times").textContent = `×${shown}`;
    if (wanted.length) group.open = true;
  }
  const shown = count(findings.filter((finding) => !finding.hidden));
  byId("shown").textContent = `${shown} of ${count(findings)}`;
  byId("no-match").hidden = shown > 0 || !wanted.length;

  const place = byId(wanted.length ? "findings" : address);
  place?.closest("details")?.setAttribute("open", "");
  return place;
}

addEventListener("change", () => filterBy(`${chosen()}`));
addEventListener("reset", () => filterBy(""));
addEventListener("click", ({ target }) => {
  if (!target.matches(".copy")) return;
  // Unlike navigator.clipboard, this works over plain HTTP and in a frame.
  getSelection().selectAllChildren(target.nextElementSibling);
  target.textContent = document.execCommand("copy") ? "Copied" : "Selected";
});
