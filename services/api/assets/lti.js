// For the pages that an LMS shows in its own frame or window.

// The reply to the LMS needs no click.
document.querySelector("form[data-send-at-once]")?.submit();

// After a registration, this message tells the LMS to close the frame and go on. It holds nothing private.
document.querySelector("[data-close-registration]")?.addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});

// An LMS may accept a launch only once, so a second click would open a window with its error page.
const launchLink = document.querySelector("a[data-works-once]");
launchLink?.addEventListener("click", (event) => {
  if (launchLink.ariaDisabled) event.preventDefault();
  launchLink.ariaDisabled = "true";
  launchLink.classList.add("secondary");
  launchLink.textContent = "Playmark is open in another window";
});
