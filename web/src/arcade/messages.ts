import { ar } from "./i18n/ar";
import { de } from "./i18n/de";
import { en } from "./i18n/en";

export const messages = { en, de, ar };
