export const VolumePages = () => null;
