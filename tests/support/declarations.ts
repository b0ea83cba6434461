import { join } from "node:path";
import ts from "typescript";
import type { Json } from "./http";
import { REPOSITORY } from "./process";

const FOLDER = join(REPOSITORY, "runtime-js/types");

/** The declarations of `@yao/runtime`, as the compiler sees them. */
export class Declarations {
  #program = ts.createProgram([join(FOLDER, "index.d.ts")], { strict: true, types: [], lib: ["lib.es2023.d.ts"] });
  #checker = this.#program.getTypeChecker();
  #files = this.#program.getSourceFiles().filter((file) => file.fileName.startsWith(FOLDER));

  /** An exported type, with the defaults for its type parameters. `agent.X` names one in that namespace. */
  type(name: string): ts.Type {
    const [file, bare] = name.startsWith("agent.") ? ["agent", name.slice("agent.".length)] : ["index", name];
    const symbol = this.#exports(file).find((exported) => exported.name === bare);
    if (!symbol) throw new Error(`${name} is not declared`);
    return this.#checker.getDeclaredTypeOfSymbol(this.#resolve(symbol));
  }

  /** The names of the members of a type, or of the property at a path below it. */
  members(name: string, ...path: string[]): string[] {
    const type = path.reduce((holder, key) => this.#propertyType(holder, key), this.type(name));
    return type.getProperties().map((property) => property.name);
  }

  /** The names that can be imported as values. */
  values(): string[] {
    const isValue = (symbol: ts.Symbol) => this.#resolve(symbol).flags & ts.SymbolFlags.Value;
    return this.#exports("index").flatMap((symbol) => (isValue(symbol) ? [symbol.name] : []));
  }

  /** The place of every type, function and member that has no doc comment. */
  undocumented(): string[] {
    const kinds = [
      ts.isInterfaceDeclaration,
      ts.isClassDeclaration,
      ts.isFunctionDeclaration,
      ts.isPropertySignature,
      ts.isMethodSignature,
      ts.isPropertyDeclaration,
      ts.isMethodDeclaration,
    ];
    const places: string[] = [];
    const visit = (node: ts.Node) => {
      // What stands in a condition is a test, and a parameter is described by its function.
      if (ts.isConditionalTypeNode(node) || ts.isParameter(node)) return;
      if (kinds.some((is) => is(node)) && ts.getJSDocCommentsAndTags(node).length === 0) {
        const file = node.getSourceFile();
        places.push(`${file.fileName}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`);
      }
      node.forEachChild(visit);
    };
    this.#files.forEach(visit);
    return places;
  }

  /** Where a type disagrees with a JSON Schema. It may be more exact where the schema allows anything. */
  differences(type: ts.Type, schema: Json, definitions: Json, path: string): string[] {
    const expected = alternatives(schema, definitions);
    if (expected.some((choice) => !choice.type)) return [];
    const declared = this.#alternatives(type);
    const kinds = (names: string[]) => [...new Set(names)].sort().join(" | ");
    const inRust = kinds(expected.map(kindOfSchema));
    const inTypes = kinds(declared.map((choice) => this.#kind(choice)));
    if (inRust !== inTypes) return [`${path} is ${inRust} in Rust and ${inTypes} in the types`];

    return expected.flatMap((choice) => {
      const match = declared.find((candidate) => this.#kind(candidate) === kindOfSchema(choice));
      const item = match?.getNumberIndexType();
      if (item && choice.items) return this.differences(item, choice.items, definitions, `${path}[]`);
      return match && choice.properties ? this.#fieldDifferences(match, choice, definitions, path) : [];
    });
  }

  #fieldDifferences(type: ts.Type, schema: Json, definitions: Json, path: string): string[] {
    const names = new Set([...Object.keys(schema.properties), ...type.getProperties().map(({ name }) => name)]);
    return [...names].flatMap((name) => {
      const field = `${path}.${name}`;
      if (!type.getProperty(name)) return [`${field} is missing from the types`];
      if (!(name in schema.properties)) return [`${field} is missing from Rust`];
      return this.differences(this.#propertyType(type, name), schema.properties[name], definitions, field);
    });
  }

  #alternatives(type: ts.Type): ts.Type[] {
    const known = this.#checker.getNonNullableType(this.#checker.getBaseConstraintOfType(type) ?? type);
    return known.isUnion() ? known.types : [known];
  }

  #kind(type: ts.Type): string {
    const checker = this.#checker;
    const parts = type.isUnionOrIntersection() ? type.types : [type];

    if (parts.some((part) => part.flags & ts.TypeFlags.StringLike)) return "string";
    if (type.flags & ts.TypeFlags.NumberLike) return "number";
    if (type.flags & ts.TypeFlags.BooleanLike) return "boolean";
    if (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return "anything";
    if (checker.isArrayType(type)) return "array";
    const tag = type.getProperty("type") && this.#propertyType(type, "type");
    return tag?.isStringLiteral() ? `object ${tag.value}` : "object";
  }

  #propertyType(type: ts.Type, name: string): ts.Type {
    const property = type.getProperty(name);
    if (!property) throw new Error(`${this.#checker.typeToString(type)} has no ${name}`);
    return this.#checker.getNonNullableType(this.#checker.getTypeOfSymbol(property));
  }

  #exports(name: string): ts.Symbol[] {
    const file = this.#files.find(({ fileName }) => fileName === join(FOLDER, `${name}.d.ts`));
    const module = file && this.#checker.getSymbolAtLocation(file);
    return module ? this.#checker.getExportsOfModule(module) : [];
  }

  #resolve(symbol: ts.Symbol): ts.Symbol {
    return symbol.flags & ts.SymbolFlags.Alias ? this.#checker.getAliasedSymbol(symbol) : symbol;
  }
}

/** The forms that a schema allows, apart from `null`. One with no `type` allows anything. */
function alternatives(schema: Json, definitions: Json): Json[] {
  if (schema.$ref) return alternatives(definitions[schema.$ref.split("/").at(-1)], definitions);
  const choices: Json[] | undefined = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.flatMap((choice) => alternatives(choice, definitions));
  return [schema.type].flat().flatMap((type) => (type === "null" ? [] : [{ ...schema, type }]));
}

function kindOfSchema(schema: Json): string {
  const tag = schema.properties?.type?.const;
  return tag ? `object ${tag}` : schema.type.replace("integer", "number");
}
