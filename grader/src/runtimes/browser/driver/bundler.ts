// What a bundler would do for a project, one module at a time, as the page asks for them.
import { createRequire } from "node:module";
import type { Transform } from "sucrase";
import { PACKAGES_PATH, withPackagePaths } from "../packages.ts";

/** React's tools also take JSX in a `.js` file. */
const TRANSFORMS: Record<string, Transform[]> = {
  ".js": ["jsx"],
  ".jsx": ["jsx"],
  ".ts": ["typescript"],
  ".tsx": ["typescript", "jsx"],
};
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const TAILWIND_LAYERS = /@tailwind \w+;/g;
const TAILWIND_RULE = /@tailwind\b|@apply\b|@import\s+["']tailwindcss/;
/** What the templates of Create React App and Vite read. */
const ENVIRONMENT = 'globalThis.process ??= { env: { NODE_ENV: "production", PUBLIC_URL: "" } };';

const REACT_EXPORTS = `Children, Component, Fragment, PureComponent, StrictMode, Suspense, cloneElement, createContext,
  createElement, createRef, forwardRef, isValidElement, lazy, memo, startTransition, useCallback, useContext,
  useDeferredValue, useEffect, useId, useImperativeHandle, useLayoutEffect, useMemo, useReducer, useRef, useState,
  useSyncExternalStore, useTransition`;
const DOM_EXPORTS = "createPortal, createRoot, findDOMNode, flushSync, render, unmountComponentAtNode";
const kept = (file: string): string => `import "${PACKAGES_PATH}${file}.production.min.js";`;
const REACT_DOM = `${kept("react")} ${kept("react-dom")} export default ReactDOM; export const { ${DOM_EXPORTS} } = ReactDOM;`;

/** Each package as a module, by its name. */
const PACKAGES: Record<string, string> = {
  react: `${kept("react")} export default React; export const { ${REACT_EXPORTS} } = React;`,
  "react/jsx-runtime": `${kept("react")} export const { Fragment } = React;
    export const jsx = (type, props, key) => React.createElement(type, key === undefined ? props : { ...props, key });
    export const jsxs = jsx;`,
  "react-dom": REACT_DOM,
  "react-dom/client": REACT_DOM,
  // React checks no types in production.
  "prop-types": "const any = new Proxy(() => any, { get: () => any }); export default any;",
};

export function findPackage(path: string): string | undefined {
  return Object.entries(PACKAGES).find(([name]) => path === PACKAGES_PATH + name)?.[1];
}

/** A script as a browser can run it. Nothing for a file of another kind. */
export function compileScript(source: Buffer, extension: string): string | undefined {
  const transforms = TRANSFORMS[extension];
  if (!transforms) return undefined;
  const { compile }: typeof import("./compiler.ts") = createRequire(import.meta.url)("./compiler.cjs");
  return ENVIRONMENT + withPackagePaths(compile(source.toString(), transforms));
}

/** The browser would run a module once for each of its names, so one with no ending only leads to the other. */
export function forwardTo(path: string, code: string): string {
  const name = JSON.stringify(path);
  const hasDefault = /\b(export|as)\s+default\b/.test(code.replace(COMMENT, ""));
  return `export * from ${name};${hasDefault ? ` export { default } from ${name};` : ""}`;
}

/** Adds a style sheet to the page. The names of its classes stay as they are, also where it is a CSS module. */
export function moduleOfSheet(rules: string): string {
  const isTailwind = TAILWIND_RULE.test(rules);
  // Tailwind's script compiles the sheets of its own type, and brings its base styles with it.
  const sheet = isTailwind
    ? { type: "text/tailwindcss", textContent: rules.replace(TAILWIND_LAYERS, "") }
    : { textContent: rules };
  return `${isTailwind ? 'import "https://cdn.tailwindcss.com";' : ""}
    document.head.append(Object.assign(document.createElement("style"), ${JSON.stringify(sheet)}));
    export default new Proxy({}, { get: (_, name) => name });`;
}
