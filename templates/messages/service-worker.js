{% load static %}// It shows push messages, and nothing else: no page with health data is ever cached.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, tag, page, buttons } = event.data.json();
  // Where only two fit, Reschedule gives way: Approve's page offers it too.
  const fits = buttons.length <= (Notification.maxActions ?? buttons.length);
  const shown = fits ? buttons : buttons.filter(({ label }) => label !== "Reschedule");
  event.waitUntil(
    self.registration.showNotification(title, {
      body,
      tag,
      icon: "{% static 'icons/192.png' %}",
      badge: "{% static 'icons/badge.png' %}",
      actions: shown.map(({ label, url }) => ({ title: label, action: url })),
      data: { page },
    }),
  );
});

// A button opens its page, like any link in a message, and changes nothing by itself.
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.action || event.notification.data.page));
});
