/** Apart from the pages themselves, which load later. */
export const MENU_PAGES = ["paytable", "rules", "history", "fairness", "settings"] as const;
export type MenuPage = (typeof MENU_PAGES)[number];
