const chips = document.querySelectorAll("[data-days]");

for (const chip of chips) {
  chip.addEventListener("click", () => {
    for (const other of chips) {
      other.setAttribute("aria-pressed", String(other === chip));
      document.getElementById(other.dataset.days).hidden = other !== chip;
    }
  });
}

document.getElementById("print").addEventListener("click", () => window.print());
