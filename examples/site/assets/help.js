/**
 * @param {HTMLElement} element
 * @param {() => void} action
 */
function onActivate(element, action) {
  element.addEventListener("click", action);
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      action();
    }
  });
}

const alerts = document.getElementById("alerts");
onActivate(alerts, () => alerts.classList.toggle("on"));
onActivate(document.getElementById("about"), () => document.querySelector("dialog").showModal());
