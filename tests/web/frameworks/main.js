// Lets a test mount the manual's Vue or Svelte sample, or use the client through Vue's proxies.

import * as client from "poker-dice";
import * as svelte from "svelte";
import * as vue from "vue";
import SvelteGame from "./Game.svelte";
import VueGame from "./Game.vue";

const target = document.querySelector("main");

/** Each gives a function that unmounts the sample. */
const mount = {
  vue() {
    const app = vue.createApp(VueGame);
    app.mount(target);
    return () => app.unmount();
  },
  svelte() {
    const component = svelte.mount(SvelteGame, { target });
    return () => svelte.unmount(component);
  },
};

Object.assign(window, { client, vue, mount });
