import { words } from "./language.js";

/** Firms keep these in text of any language. */
export const LEGAL_FORMS = words(`Inc INC Incorporated Corp CORP Corporation Co Ltd LTD Limited LIMITED LLC LLP LP plc
  PLC Plc Pty Pte GmbH mbH gGmbH AG KG KGaA OHG UG eG eV SE SA SAS SARL SpA Srl NV BV AB ASA ApS Oy Oyj`);
