import { ownValue } from "@weir/core";

/** ISO 3166-2:US, which `Intl` lacks. */
const US_SUBDIVISIONS = `AL Alabama,AK Alaska,AZ Arizona,AR Arkansas,CA California,CO Colorado,CT Connecticut,DE Delaware,
  DC District of Columbia,FL Florida,GA Georgia,HI Hawaii,ID Idaho,IL Illinois,IN Indiana,IA Iowa,KS Kansas,KY Kentucky,
  LA Louisiana,ME Maine,MD Maryland,MA Massachusetts,MI Michigan,MN Minnesota,MS Mississippi,MO Missouri,MT Montana,
  NE Nebraska,NV Nevada,NH New Hampshire,NJ New Jersey,NM New Mexico,NY New York,NC North Carolina,ND North Dakota,
  OH Ohio,OK Oklahoma,OR Oregon,PA Pennsylvania,RI Rhode Island,SC South Carolina,SD South Dakota,TN Tennessee,TX Texas,
  UT Utah,VT Vermont,VA Virginia,WA Washington,WV West Virginia,WI Wisconsin,WY Wyoming,AS American Samoa,GU Guam,
  MP Northern Mariana Islands,PR Puerto Rico,VI Virgin Islands`;
/** ISO 3166-2:CA. Addresses often mix these with the above, and no code is in both. */
const CANADIAN_SUBDIVISIONS = `AB Alberta,BC British Columbia,MB Manitoba,NB New Brunswick,NL Newfoundland and Labrador,
  NS Nova Scotia,NT Northwest Territories,NU Nunavut,ON Ontario,PE Prince Edward Island,QC Quebec,SK Saskatchewan,YT Yukon`;

export interface CodeList {
  /** Words in the name of a column that holds such codes. */
  readonly hint: RegExp;
  meaningOf(code: string): string | undefined;
}

function listed(text: string): CodeList["meaningOf"] {
  const names = Object.fromEntries(text.split(/,\s*/).map((entry) => [entry.slice(0, 2), entry.slice(3)]));
  return (code) => ownValue(names, code.toUpperCase());
}

function displayed(type: Intl.DisplayNamesType, shape: RegExp): CodeList["meaningOf"] {
  let names: Intl.DisplayNames | undefined;
  return (code) => {
    names ??= new Intl.DisplayNames("en", { type, fallback: "none" });
    return shape.test(code) ? names.of(type === "language" ? code : code.toUpperCase()) : undefined;
  };
}

export const CODE_LISTS: readonly CodeList[] = [
  { hint: /\b(?:state|st|province)\b/, meaningOf: listed(`${US_SUBDIVISIONS},${CANADIAN_SUBDIVISIONS}`) },
  { hint: /\b(?:country|nation|nationality)\b/, meaningOf: displayed("region", /^[a-z]{2}$/i) },
  { hint: /\b(?:currency|ccy)\b/, meaningOf: displayed("currency", /^[a-z]{3}$/i) },
  { hint: /\b(?:language|lang|locale)\b/, meaningOf: displayed("language", /^[a-z]{2}(?:-[A-Z]{2})?$/) },
];
