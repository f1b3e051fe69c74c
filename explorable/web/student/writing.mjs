export function setUpWriting() {}
