// For the inspector's page, which is plain JavaScript in the host's package.
import javascript from "@eslint/js";

const BROWSER = [
  "Blob", "URL", "clearTimeout", "document", "fetch", "performance", "setInterval", "setTimeout",
];

export default [
  javascript.configs.recommended,
  {
    languageOptions: { globals: Object.fromEntries(BROWSER.map((name) => [name, "readonly"])) },
    rules: {
      // The app's text must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
