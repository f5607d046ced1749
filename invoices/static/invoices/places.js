// Leads from a field to its place on the page and back. Where the page is not beside the form, each field gets its crop.
(() => {
  const form = document.getElementById("invoice");
  const beside = matchMedia("(min-width: 64rem)");
  const CROP_LINE = 15; // pixels for a line of type
  const markOf = (holder) => document.getElementById(holder?.dataset.place);

  function show(holder) {
    form.querySelector(".in-mark.current")?.classList.remove("current");
    const mark = markOf(holder);
    mark?.classList.add("current");
    if (!mark || !beside.matches) return;
    // Only the pages scroll: scrollIntoView would move the form too.
    const pages = mark.closest(".ap-pages");
    const [frame, box] = [pages.getBoundingClientRect(), mark.getBoundingClientRect()];
    const [top, bottom] = [Math.max(frame.top, 0), Math.min(frame.bottom, innerHeight)];
    if (box.top < top + 24 || box.bottom > bottom - 24) pages.scrollTop += (box.top + box.bottom - top - bottom) / 2;
    // At the top of the window, the foot of the last page may still be below the fold.
    if (mark.getBoundingClientRect().bottom > innerHeight) mark.scrollIntoView({ block: "nearest" });
  }

  function go(id) {
    const target = document.getElementById(id);
    const input = target?.matches("input, select") ? target : target?.querySelector("input:not([type=hidden])");
    input?.closest("details")?.setAttribute("open", "");
    input?.scrollIntoView({ block: "center" });
    input?.focus({ preventScroll: true });
  }

  form.addEventListener("focusin", ({ target }) => target.closest(".in-original") || show(target.closest("[data-place]")));
  form.addEventListener("click", (event) => {
    const link = event.target.closest(".in-mark, #doubts a");
    if (link) {
      event.preventDefault();
      go(link.hash.slice(1));
    } else if (event.target.matches(".in-crop")) {
      show(event.target.parentElement);
      markOf(event.target.parentElement).scrollIntoView({ block: "center" });
    }
  });

  // A line is too wide to read on a phone, so it is cut in two, one half under the other.
  function crop(holder, mark, picture) {
    const share = (side) => parseFloat(mark.style[side]) / 100;
    const [across, down] = [picture.naturalWidth, picture.naturalHeight];
    const [width, height] = [share("width") * across, share("height") * down];
    const line = Math.min(height, across / 45);
    const [whole, high] = [width + line, height + line / 2];
    const strips = holder.matches(".in-row") && (whole * CROP_LINE) / line > 1.4 * holder.clientWidth ? 2 : 1;
    const wide = strips === 1 ? whole : whole * 0.54;
    const canvas = Object.assign(document.createElement("canvas"), { className: "in-crop", width: wide, height: high * strips, ariaHidden: "true" });
    const [left, top] = [share("left") * across - line / 2, share("top") * down - line / 4];
    for (let strip = 0; strip < strips; strip++)
      canvas.getContext("2d").drawImage(picture, left + strip * (whole - wide), top, wide, high, 0, strip * high, wide, high);
    canvas.style.width = `${(wide * CROP_LINE) / line}px`;
    holder.append(canvas);
  }

  let isCropped = false;
  function cropAll() {
    if (beside.matches || isCropped) return;
    isCropped = true;
    for (const holder of form.querySelectorAll("[data-place]")) {
      const mark = markOf(holder);
      const picture = mark?.parentElement.querySelector("img");
      if (!picture) continue;
      picture.loading = "eager";
      if (picture.complete && picture.naturalWidth) crop(holder, mark, picture);
      else picture.addEventListener("load", () => crop(holder, mark, picture), { once: true });
    }
  }
  beside.addEventListener("change", cropAll);
  cropAll();
})();
