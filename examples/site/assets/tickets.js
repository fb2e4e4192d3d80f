const order = document.getElementById("order");
const { island, passengers, railcard } = order.elements;
const hasRailcard = () => /^\d{8}$/.test(railcard.value);

railcard.addEventListener("keydown", (event) => {
  if (event.key === "Tab" && !hasRailcard()) {
    event.preventDefault();
  }
});

order.addEventListener("submit", (event) => {
  event.preventDefault();
  const fare = island.value * passengers.value * (hasRailcard() ? 0.75 : 1);
  document.getElementById("fare").textContent = `Pay £${fare.toFixed(2)} at the quay.`;
});
