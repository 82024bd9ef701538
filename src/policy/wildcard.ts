/** Whether `text` fits `pattern`, where `*` is any run of characters. It never goes back, so any pattern is safe. */
export function fits(pattern: string, text: string): boolean {
  let star = pattern.indexOf('*');
  if (star < 0) return pattern === text;
  if (!text.startsWith(pattern.slice(0, star))) return false;
  let at = star;
  for (let next = pattern.indexOf('*', star + 1); next >= 0; next = pattern.indexOf('*', star + 1)) {
    const found = text.indexOf(pattern.slice(star + 1, next), at);
    if (found < 0) return false;
    at = found + next - star - 1;
    star = next;
  }
  const last = pattern.slice(star + 1);
  return text.length - last.length >= at && text.endsWith(last);
}
