export const onText = (sentence: string): string => sentence.replace(/guaranteed?/gi, "expected");
