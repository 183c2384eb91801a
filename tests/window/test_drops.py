from tests.formats.test_tetrio_settings import write_export
from tests.window.desk import PATIENCE


def test_a_file_dragged_onto_the_window_opens_and_the_source_is_told(desk, tmp_path):
    game = desk.launch()

    def drag(types, uri):
        source = desk.start("-m", "tests.window.drag", game.frame.window, types, uri)
        assert source.wait(PATIENCE) == 0

    drag(1, "https://example.invalid/my.ttc")
    for types in (1, 5):
        path = write_export(tmp_path / f"Zoë #{types}.ttc")
        drag(types, path.as_uri())
        game.wait(lambda scene, path=path: scene.page.subtitle == path.name)
