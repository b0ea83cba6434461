// The page follows the system's light or dark setting until the user chooses one.

const THEME_ITEM = "yao-agent.theme";
const page = document.documentElement;

export function restoreTheme() {
  page.dataset.theme = localStorage.getItem(THEME_ITEM) ?? "system";
}

export function toggleTheme() {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = page.dataset.theme === "system" ? systemIsDark : page.dataset.theme === "dark";
  localStorage.setItem(THEME_ITEM, isDark ? "light" : "dark");
  restoreTheme();
}
