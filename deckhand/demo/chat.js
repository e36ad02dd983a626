
// Follow the newest message, as Discord does, until the player scrolls or presses an older one.
{
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  let newest = null;
  let following = true;

  for (const scrolling of ["wheel", "touchmove", "pointerdown"]) {
    timeline.addEventListener(scrolling, () => { following = false; }, { passive: true });
  }
  // Captured, since a press may replace its button before the event has bubbled.
  timeline.addEventListener("click", (event) => { following = Boolean(newest?.contains(event.target)); }, true);
  document.getElementById("viewer-picker").addEventListener("change", () => { following = true; });
  const stayAtTheBottom = () => { if (following) timeline.scrollTop = timeline.scrollHeight; };
  // Opening a menu reloads its message's picture, and the page closes a menu that this pushes out of sight.
  window.addEventListener("scroll", stayAtTheBottom, true);
  (function follow() {
    if (newest !== messages.lastElementChild) {
      newest = messages.lastElementChild;
      following = true;
    }
    stayAtTheBottom();
    requestAnimationFrame(follow);
  })();
}

// A reload keeps the chosen player. Each tab has its own, so two tabs can take the two sides.
{
  const picker = document.getElementById("viewer-picker");
  const kept = sessionStorage.getItem("player");

  // Captured, since the page empties the picker while it switches.
  picker.addEventListener("change", () => sessionStorage.setItem("player", picker.value), true);
  (function restore() {
    const preview = window.simcordPreview;
    if (!preview?.ready || preview.pendingAction) {
      setTimeout(restore, 20);
    } else if (kept !== picker.value && [...picker.options].some((option) => option.value === kept)) {
      picker.value = kept;
      picker.dispatchEvent(new Event("change"));
    }
  })();
}

// Countdowns count down. The page writes each once, and does not mark which timestamps are relative.
{
  const words = new Intl.RelativeTimeFormat("en-US", { numeric: "always" });
  const relative = /^(in |now$|tomorrow$|yesterday$|next |last )| ago$/;
  const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

  // After /tomorrow the bot's clock is ahead of the browser's. Less than a minute is only simcord's drift.
  let ahead = 0;

  setInterval(() => {
    const gap = Date.parse(window.simcordPreview?.profile?.presentationTime) - Date.now();
    if (gap > ahead + 60_000) ahead = gap;
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      if (!relative.test(time.textContent)) continue;
      const seconds = (Date.parse(time.dateTime) - Date.now() - ahead) / 1000;
      const [unit, size] = units.find(([, each]) => Math.abs(seconds) >= each) ?? units.at(-1);
      const text = words.format(Math.round(seconds / size), unit);
      if (time.textContent !== text) time.textContent = text;
    }
  }, 250);
}

// Pressing a command's name types it, as in Discord.
document.getElementById("channel-timeline").addEventListener("click", (event) => {
  if (!event.target.matches(".command-mention")) return;
  const composer = document.getElementById("channel-composer-input");
  composer.focus();
  composer.value = event.target.textContent;
  composer.dispatchEvent(new InputEvent("input", { bubbles: true }));
});
