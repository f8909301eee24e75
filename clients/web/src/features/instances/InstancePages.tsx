export const InstancePages = () => null;
