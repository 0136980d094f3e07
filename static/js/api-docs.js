// Without `validatorUrl`, the page would send the description to Swagger's makers.
globalThis.SwaggerUIBundle({ url: "openapi.json", dom_id: "#docs", validatorUrl: null, defaultModelsExpandDepth: 0 });
