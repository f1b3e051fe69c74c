export function setUpLab() {}
