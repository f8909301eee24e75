export const JobPages = () => null;
