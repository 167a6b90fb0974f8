// The forms, as a phone meets them behind nginx and under a prefix.
import test from "node:test";
import { tryEveryForm } from "./every_form.js";
import { READERS, ROUTES } from "./support.js";

const [, route] = ROUTES;
test("every form acts once and loses nothing, behind nginx", { skip: route.skip }, (context) => tryEveryForm(context, route, READERS[1]));
