/** Text, or the function that words it. The function is asked again when the language or the theme changes. */
export type Words = string | (() => string);

export const worded = (words: Words): string => (typeof words === "string" ? words : words());
