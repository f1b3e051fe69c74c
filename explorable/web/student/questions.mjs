export function setUpQuestions() {}
