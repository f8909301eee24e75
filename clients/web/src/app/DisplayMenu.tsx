// The choice of language and theme.
import { Languages } from "lucide-react";

import { useLanguageChoice } from "../language/language";
import { IconButton } from "../ui/buttons";
import { Menu, MenuChoices, MenuLine } from "../ui/menus";
import { preference } from "./preferences";
import { useText } from "./text";

const useTheme = preference<"system" | "light" | "dark">(
  "theme",
  ["system", "light", "dark"],
  "system",
  (theme) => (document.documentElement.dataset.theme = theme),
);

export function DisplayMenu() {
  const text = useText();
  const [language, setLanguage] = useLanguageChoice();
  const [theme, setTheme] = useTheme();
  return (
    <Menu trigger={<IconButton icon={Languages} label={text.display} />}>
      <MenuChoices
        label={text.language}
        choices={{ en: "English", ko: "한국어" }}
        value={language}
        onChange={setLanguage}
      />
      <MenuLine />
      <MenuChoices label={text.theme} choices={text.themes} value={theme} onChange={setTheme} />
    </Menu>
  );
}
