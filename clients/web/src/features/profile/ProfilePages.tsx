export const ProfilePages = () => null;
