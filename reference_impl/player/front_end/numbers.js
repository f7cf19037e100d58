// Numbers as a reader types and reads them.

export function written(number) {
  return number.toLocaleString("en-GB", { maximumSignificantDigits: 3 }).replace("-", "−");
}

export function counted(n, one, many = `${one}s`) {
  return `${n} ${n === 1 ? one : many}`;
}

/** What was typed, as `{ value }`, or as `{ problem }` in plain words. */
export function typedNumber(text) {
  const tidy = text.trim().replace(/[−–]/g, "-");
  if (!tidy) return { problem: "Type a number first." };
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(tidy)) {
    const [whole, decimal] = [tidy.replace(",", ""), tidy.replace(",", ".")];
    return { problem: `That comma could mean two things. Type ${whole} or ${decimal}.` };
  }
  const parts = tidy.split("/").map((part) => part.trim().replace(",", "."));
  const [top, bottom = 1] = parts.map(Number);
  const isPlain = parts.every((part) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(part));
  if (isPlain && parts.length <= 2 && Number.isFinite(top / bottom)) return { value: top / bottom };
  return { problem: `“${text.trim()}” is not a number. Type one such as 2.5, or a fraction such as 5/2.` };
}

export function isNear(value, answer, within) {
  return Math.abs(value - answer) <= within + 1e-9 * Math.abs(answer);
}
