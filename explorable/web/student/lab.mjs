import "./saved.mjs";

export function setUpLab() {}
