// Tells the server this browser's time zone, for whoever has not chosen one.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone) document.cookie = `browser_time_zone=${zone}; path=/; max-age=31536000; samesite=lax`;
