// This lists what would make the page hard to use by touch. It is run by everybody_test.go.
(() => {
  const root = document.querySelector("dialog[open]") ?? document.body, problems = [];
  const shows = (e) => e.checkVisibility({ visibilityProperty: true }) && !e.closest(".unseen") && getComputedStyle(e).clipPath === "none";
  const name = (e) => `${e.localName} "${e.ariaLabel ?? e.textContent.trim().slice(0, 30)}"`;
  const scrolls = (e) => e && (e.scrollHeight > e.clientHeight && getComputedStyle(e).overflowY === "auto" || scrolls(e.parentElement));
  for (const target of [...root.querySelectorAll("button, input, select, summary")].filter(shows)) {
    const { left, top, right, bottom, width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) problems.push(`${name(target)} is ${width}x${height}`);
    if (target.closest("#parts") && scrolls(target) && !document.querySelector(".playing")) continue;
    if (left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5) problems.push(`${name(target)} is out of view`);
    const points = [[left + 6, top + 6], [right - 6, bottom - 6]];
    const over = points.map(([x, y]) => document.elementFromPoint(x, y)).find((e) => e && !target.contains(e) && !e.closest(".chatting #talk"));
    if (over) problems.push(`${name(target)} is under ${name(over)}`);
  }
  for (const element of [...root.querySelectorAll("*")].filter(shows)) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (hasText && parseFloat(getComputedStyle(element).fontSize) < 14) problems.push(`${name(element)} has small text`);
  }
  return problems;
})();
