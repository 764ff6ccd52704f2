import { strToU8, zipSync } from "fflate";

const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** A cell is a number, a text, null for none, or `{ xml }` with all that follows its address. */
function cellXml(value, address) {
  if (value === null) return "";
  if (value.xml) return `<c r="${address}" ${value.xml}</c>`;
  if (typeof value === "number") return `<c r="${address}"><v>${value}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

function rowXml(cells, at) {
  const all = cells.map((value, column) => cellXml(value, `${String.fromCharCode(65 + column)}${at + 1}`));
  return `<row r="${at + 1}">${all.join("")}</row>`;
}

/** The bytes of an .xlsx file. Each sheet is a list of rows, and `after` is XML that follows every sheet's rows. */
export function workbook(sheets, after = "") {
  const each = (xml) => Object.keys(sheets).map(xml).join("");
  const list = each((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`);
  const links = each((_, at) => `<Relationship Id="r${at}" Type="${RELATIONS}/worksheet" Target="s${at}.xml"/>`);
  const parts = [
    ["xl/workbook.xml", `<workbook xmlns:r="${RELATIONS}"><sheets>${list}</sheets></workbook>`],
    ["xl/_rels/workbook.xml.rels", `<Relationships>${links}</Relationships>`],
    ...Object.values(sheets).map((rows, at) => [
      `xl/s${at}.xml`,
      `<worksheet><sheetData>${rows.map(rowXml).join("")}${after}</sheetData></worksheet>`,
    ]),
  ];
  return zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, strToU8(xml)])));
}
