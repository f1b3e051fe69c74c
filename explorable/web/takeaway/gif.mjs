export function setUpGif() {}
