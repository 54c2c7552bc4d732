import type { ParsedFile, SyntaxNode } from "./syntax-tree.ts";

/** A Java method or constructor, or a Python function or method. */
export interface Method {
  /** Its class or, outside any, its file's name without the extension. */
  owner: string;
  name: string;
  /** Without Python's `self`. */
  arity: number;
  node: SyntaxNode;
  file: ParsedFile;
}

export const methodTypes = ["method_declaration", "constructor_declaration", "function_definition"];
const classTypes = [
  "class_declaration",
  "enum_declaration",
  "record_declaration",
  "interface_declaration",
  "class_definition",
];

export function methodsOf(files: ParsedFile[]): Method[] {
  return files.flatMap((file) =>
    file.root
      .all(...methodTypes)
      .filter((node) => node.child("body"))
      .map((node) => ({
        owner: ownerOf(node),
        name: node.child("name")?.text ?? "",
        arity: (node.child("parameters")?.parts ?? []).filter(({ text }) => text !== "self").length,
        node,
        file,
      })),
  );
}

/** After a stray brace the rest of a Java class lies outside it, and the file's name still tells whose it is. */
export function ownerOf(node: SyntaxNode): string {
  return node.ancestor(...classTypes)?.child("name")?.text ?? node.source.path.replace(/^.*\/|\.\w+$/g, "");
}

/** The methods that a rubric means by `draw`, `Maze.draw` or, with the number of parameters, `Maze.draw/2`. */
export function selectMethods(methods: Method[], selector: string): Method[] {
  const [path = "", arity] = selector.split("/");
  const [name, owner] = path.split(".").reverse();
  return methods.filter(
    (method) =>
      method.name === name && (!owner || method.owner === owner) && (!arity || method.arity === Number(arity)),
  );
}

export function titleOf({ owner, name }: Method): string {
  return `${owner}.${name}()`;
}

/** Its name, as the place to point at. */
export function headingOf({ node }: Method): SyntaxNode {
  return node.child("name") ?? node;
}

export interface Constant {
  owner: string;
  name: SyntaxNode;
  value: SyntaxNode;
}

/** Java's fields and Python's top-level and class-level names, where they are given a value. */
export function constantsOf(files: ParsedFile[]): Constant[] {
  return files
    .flatMap(({ root }) => root.walk((node) => node.is(...methodTypes)))
    .filter((node) => node.is("variable_declarator", "assignment"))
    .flatMap((node) => {
      const [name, value] = [node.child("name") ?? node.child("left"), node.child("value") ?? node.child("right")];
      return name && value ? [{ owner: ownerOf(node), name, value }] : [];
    });
}
