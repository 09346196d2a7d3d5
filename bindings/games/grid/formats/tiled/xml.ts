// Tiled's XML files (.tmx, .tsx, .tx), converted to the shape of its JSON files.

import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { InputError } from "../../../../core/errors.js";

type Fields = Record<string, unknown>;

const NUMERIC = /^(x|y|id|gid|firstgid|rotation|offset[xy]|infinite|(tile)?(width|height))$/;
const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ...["objectgroup", "imagelayer", "group"].map((type) => [type, type] as const),
]);

const elementsIn = (parent: XmlElement, name?: string): XmlElement[] =>
  parent.children.filter(
    (child): child is XmlElement =>
      child instanceof XmlElement && child.name === (name ?? child.name),
  );

function propertyOf(element: XmlElement): Fields {
  const {
    name,
    type,
    propertytype,
    value = element.attributes.default ?? element.text,
  } = element.attributes;
  if (type !== "class")
    return { name, value: type === "int" || type === "float" ? Number(value) : value };
  const members = propertiesIn(element).map((member) => [member.name, member.value]);
  return { name, type, propertytype, value: Object.fromEntries(members) };
}

const propertiesIn = (owner: XmlElement): Fields[] =>
  elementsIn(owner, "properties").flatMap((list) => elementsIn(list, "property").map(propertyOf));

/** The tiles in a `<data>` or a `<chunk>`. */
function dataIn(element: XmlElement, encoding: string | undefined): unknown {
  if (encoding === "base64") return element.text;
  if (encoding === undefined) {
    return elementsIn(element, "tile").map(({ attributes }) => Number(attributes.gid ?? 0));
  }
  return element.text
    .split(",")
    .map((text) => (/^\s*\d+\s*$/.test(text) ? Number(text) : text.trim()));
}

function fieldsOf(element: XmlElement): Fields {
  const fields: Fields = {};
  const add = (list: string, item: Fields): unknown =>
    ((fields[list] ??= []) as Fields[]).push(item);
  for (const [name, value] of Object.entries(element.attributes)) {
    fields[name] = NUMERIC.test(name) ? Number(value) : value;
  }
  for (const child of elementsIn(element)) {
    const { name, attributes } = child;
    if (name === "properties") fields.properties = propertiesIn(element);
    else if (name === "data") {
      const { encoding, compression } = attributes;
      const chunk = (each: XmlElement): Fields => ({
        ...fieldsOf(each),
        data: dataIn(each, encoding),
      });
      const chunks = elementsIn(child, "chunk").map(chunk);
      Object.assign(fields, { compression, chunks, data: dataIn(child, encoding) });
    } else if (name === "polygon" || name === "polyline") {
      const points = (attributes.points ?? "").trim().split(/\s+/);
      fields[name] = points
        .map((point) => point.split(",").map(Number))
        .map(([x, y]) => ({ x, y }));
    } else if (["ellipse", "capsule", "point", "text"].includes(name)) fields[name] = true;
    else if (name === "image") {
      const { width, height } = fieldsOf(child);
      Object.assign(fields, { imagewidth: width, imageheight: height });
    } else if (LAYER_TYPES.has(name) && element.name !== "tile") {
      add("layers", {
        ...(name === "objectgroup" && { objects: [] }),
        ...fieldsOf(child),
        type: LAYER_TYPES.get(name),
      });
    } else if (["tileset", "tile", "object"].includes(name) && element.name !== "template") {
      add(`${name}s`, fieldsOf(child));
    } else if (["tileset", "object", "objectgroup", "tileoffset", "grid"].includes(name)) {
      fields[name] = fieldsOf(child);
    }
  }
  return fields;
}

function rootOf(text: string): XmlElement {
  try {
    return parseXml(text).root!;
  } catch (error) {
    const reason = (error as Error).message.split("\n")[0].replace(/(\S{40})\S+/g, "$1...");
    throw new InputError(`not valid XML: ${reason}`);
  }
}

export function fromXml(text: string): Fields {
  const root = rootOf(text);
  if (root.name !== "objecttypes") return { ...fieldsOf(root), type: root.name };
  // Before Tiled 1.9, classes were kept in a file of object types.
  const propertyTypes = elementsIn(root, "objecttype").map((type) => ({
    name: type.attributes.name,
    members: elementsIn(type, "property").map(propertyOf),
  }));
  return { propertyTypes };
}
