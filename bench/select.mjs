/** The items that `only` names, exactly, by suite or else by prefix; all of them when it is left out. */
export function select(items, only) {
  if (!only) return items;
  const chosen = only.flatMap((word) => {
    const exact = items.filter(({ name, suite }) => name === word || suite === word);
    const matches = exact.length ? exact : items.filter(({ name }) => name.startsWith(word));
    if (!matches.length)
      throw new Error(`Nothing matches "${word}". Choose from: ${items.map(({ name }) => name).join(", ")}`);
    return matches;
  });
  return items.filter((item) => chosen.includes(item));
}
