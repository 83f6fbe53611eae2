// Whether something that the pointer rests on, such as a toast, lies over the element.
([target]) => {
  if (!target) return false;
  const { x, y, width, height } = target.getBoundingClientRect();
  const top = target.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
  const cover = ancestryOf(top).filter((element) => !ancestryOf(target).includes(element));
  return !ancestryOf(top).includes(target) && cover.some((element) => element.matches(":hover"));
}
