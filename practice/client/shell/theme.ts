import { addressWith, askedTheme } from "../address";

function use(theme: string | null): void {
  const light = theme === "light";
  document.body.classList.toggle("theme-light", light);
  document.body.classList.toggle("theme-dark", !light);
}

export function startTheme(): void {
  use(askedTheme ?? localStorage.getItem("theme"));
}

export function toggleTheme(): void {
  const theme = document.body.classList.contains("theme-light") ? "dark" : "light";
  use(theme);
  localStorage.setItem("theme", theme);
  history.replaceState(null, "", addressWith({ theme }));
}
