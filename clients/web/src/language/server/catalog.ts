// The server's sentences, each compiled to a matcher. tests/browser/test_sentences.py keeps them equal to its source.

import accounts from "./catalog/accounts.json";
import fields from "./catalog/fields.json";
import kubernetes from "./catalog/kubernetes.json";
import local from "./catalog/local.json";
import offer from "./catalog/offer.json";
import pydantic from "./catalog/pydantic.json";
import quota from "./catalog/quota.json";
import requests from "./catalog/requests.json";
import volumes from "./catalog/volumes.json";
import workloads from "./catalog/workloads.json";
import { placeholder } from "./placeholders";

/** The Korean alone, where the server's English suits a browser as it is. */
type Wording = string | { en: string; ko: string };

export interface Entry {
  template: string;
  matcher: RegExp;
  en: string;
  ko: string;
}

export const PLACEHOLDER = /\{(\w+)\}/g;
const AREAS = [accounts, fields, kubernetes, local, offer, pydantic, quota, requests, volumes, workloads];
const SENTENCE_END = "(?:$|(?<=[.!?])(?= ))";

function compile([template, wording]: [string, Wording]): Entry {
  const pattern = template
    .replace(/[$()*+.?[\\\]^|]/g, "\\$&")
    .replace(PLACEHOLDER, (_, name: string) => `(?<${name}>${placeholder(name).pattern})`);
  const words = typeof wording === "string" ? { en: template.replaceAll("`", ""), ko: wording } : wording;
  return { template, matcher: new RegExp(pattern + SENTENCE_END, "uy"), ...words };
}

function fixedLength({ template }: Entry): number {
  return template.replace(PLACEHOLDER, "").length;
}

/** The most specific first: "exit code 0" must be tried before "exit code {code}". */
export const CATALOG: readonly Entry[] = AREAS.flatMap((area) => Object.entries<Wording>(area))
  .map(compile)
  .sort((one, other) => fixedLength(other) - fixedLength(one));
