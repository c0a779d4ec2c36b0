// @ts-check
// Writes numbers as number_formats.py does.

import { clamp } from "./operations.js";

const WORD = "\ue002";

/** @type {(value: number, spec: string) => string} */
export function write(value, spec) {
  if (Number.isNaN(value)) return "undefined";
  if (spec.startsWith(WORD)) {
    const words = spec.split(WORD).slice(1);
    return words[clamp(Math.round(value), 0, words.length - 1)];
  }
  const [plus, [digits, kind]] = spec.split(".");
  const size = kind === "%" ? Math.abs(value) * 100 : Math.abs(value);
  let text = magnitude(size, Number(digits), kind === "g");
  if (kind === "t") text = text.replace(/\.0*$|(\.\d*[1-9])0+$/, "$1");
  const isZero = /^[0.]*$/.test(text);
  const sign = value < 0 && !isZero ? "−" : plus;
  return kind === "%" ? `${sign}${text}%` : `${sign}${text}`;
}

/** @type {(size: number, digits: number, significant: boolean) => string} */
function magnitude(size, digits, significant) {
  if (size === Infinity) return "∞";
  const power = size ? Math.floor(Math.log10(size)) : 0;
  if (power >= 7 || (significant && power < -4)) {
    const mantissa = (size / 10 ** power).toFixed(significant ? Math.max(digits - 1, 0) : 2);
    const raised = String(power).replace(/./g, (c) => "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"["-0123456789".indexOf(c)]);
    return `${mantissa}×10${raised}`;
  }
  return size.toFixed(significant ? Math.max(digits - 1 - power, 0) : digits);
}
