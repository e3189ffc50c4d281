export { fillForm } from "./fill-form.js";
export { bullets, type Field, type Values } from "./form.js";
export { type Choice, pick, pickSeveral, pickToEdit } from "./picker.js";
