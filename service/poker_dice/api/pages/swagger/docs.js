// Swagger UI, taught to carry a new game's id and invite into the other routes.

const invites = new Map();

function fillInGameId(id) {
  for (const [path, methods] of ui.specSelectors.specJsonWithResolvedSubtrees().get("paths")) {
    if (!path.startsWith("/games/{id}")) continue;
    for (const [method, operation] of methods) {
      ui.specActions.changeParam([path, method], "id", "path", id);
      // What a reader has typed is kept apart, by the parameter's identity, and would win.
      const parameter = operation.get("parameters").find((each) => each.get("name") === "id");
      ui.specActions.changeParamByIdentity([path, method], parameter, id);
    }
  }
}

const ui = SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#swagger-ui",
  deepLinking: true,
  displayOperationId: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
  requestInterceptor(request) {
    const invite = invites.get(request.url.match(/\/games\/(\w+)\/join$/)?.[1]);
    if (invite) request.body = request.body?.replace("<invite>", invite);
    return request;
  },
  responseInterceptor(response) {
    if (response.ok && /\/(games|rematch)$/.test(response.url)) {
      const game = JSON.parse(response.text);
      invites.set(game.id, game.invites?.[0]?.invite);
      fillInGameId(game.id);
    }
    return response;
  },
});
