// The entry for the site. Each still picture or question comes alive as the reader nears it, and
// stays as it is if its recording cannot be loaded.
import { mount, unpacked } from "./recorded.js";

function bringToLife(place, recording) {
  const alive = document.createElement("div");
  place.append(alive);
  const { transport } = mount(alive, recording);
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if ("plays" in place.dataset && !isCalm) transport.setPlaying(true);
}

const nearby = new IntersectionObserver(
  (entries) => {
    for (const { target: place, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      nearby.unobserve(place);
      const script = Object.assign(document.createElement("script"), { src: place.dataset.recording });
      script.onload = async () => bringToLife(place, await unpacked(script.recording));
      document.head.append(script);
    }
  },
  { rootMargin: "1500px" },
);
for (const place of document.querySelectorAll(".recorded")) nearby.observe(place);
