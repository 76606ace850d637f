"""A Jupyter server extension that saves the course's widgets as pictures, and speeds live ones.

A saved widget points at a kernel that will be gone, and reopens as an error. Our outputs carry a
picture too, so dropping the pointer is enough. Other people's widgets are left alone.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
MARK = "twothirds"  # a key in the metadata of each of our outputs
PANEL_CLASS = "twothirds-panel"  # the CSS class of each of our widgets
OUR_OWN_SERVER = "twothirds_command"  # a setting of a server that `twothirds` started
NO_NBGRADER = {
    f"nbgrader.server_extensions.{name}": False
    for name in ("assignment_list", "course_list", "formgrader", "validate_assignment")
}


def keep_stills(notebook: dict[str, Any]) -> None:
    """Leave only the picture and the text of each of the course's widgets."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if MARK in output.get("metadata", {}):
                output.get("data", {}).pop(WIDGET_VIEW, None)
    # JupyterLab can be told to save widgets' state as well, and ours may hold a class's names.
    models = notebook.get("metadata", {}).get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    ours = [key for key, model in models.items() if PANEL_CLASS in _state(model, "_dom_classes")]
    while ours:
        children = _state(models.pop(ours.pop(), {}), "children")
        ours += [child.removeprefix("IPY_MODEL_") for child in children]


def _state(model: dict[str, Any], name: str) -> list[str]:
    return model.get("state", {}).get(name, [])


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _without_nbgrader(_: Any, page: dict[str, Any]) -> dict[str, Any]:
    """The `homework` extra brings menus that the course does not use, and a hall need not see."""
    unused = ["@jupyter/nbgrader", "@jupyter-notebook/lab-extension"]
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), *unused]}


def _without_delay(connection: Any) -> Any:
    """TCP holds a small message back until the last is acknowledged, which can take 40 ms."""

    class Prompt(connection):
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    return Prompt


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
    settings, connection = server.web_app.settings, "kernel_websocket_connection_class"
    settings[connection] = _without_delay(settings[connection])
    if settings.get(OUR_OWN_SERVER):  # a hub may really use nbgrader's menus
        settings.setdefault("page_config_hook", _without_nbgrader)
