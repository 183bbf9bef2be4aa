// The game and the invite are in the fragment, which browsers never send to a server.

export function readAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return { id: fragment.get("game"), invite: fragment.get("invite") };
}

export function addressOf(id, invite) {
  const address = new URL(location.href);
  address.hash = new URLSearchParams({ ...(id && { game: id }), ...(invite && { invite }) });
  return address.href;
}

export function goToGame(id) {
  location.assign(addressOf(id));
}

export function replaceAddress(id) {
  history.replaceState(null, "", addressOf(id));
}
