// The texts of the alerts and toasts that a person can see.
(elements) => {
  const floats = (element) => ancestryOf(element).some((each) => getComputedStyle(each).position === "fixed");
  const isAlert = (element) => !element.matches("[role=status]") || floats(element);
  // A region of one pixel is only for screen readers, and often holds the page's title.
  return elements.filter((each) => each.offsetHeight > 1 && isAlert(each)).map((each) => textOf(each).toWellFormed());
}
