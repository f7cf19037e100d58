"""The installed save hook holds under plain JupyterLab, though no script of ours has run."""

from playwright.sync_api import expect

from reference_impl.course.save_hook import WIDGET_VIEW

MARKED = """import ipywidgets
display(ipywidgets.Button(description="ours"), metadata={"clustering_player": {}})"""


def test_saving_drops_the_marked_widget_from_the_file_and_leaves_it_on_screen(lab):
    lab.open([MARKED, 'ipywidgets.Button(description="theirs")'])
    lab.run_all()
    lab.save()
    ours, theirs = (cell.outputs[0].data for cell in lab.saved().cells)
    assert list(ours) == ["text/plain"]
    assert WIDGET_VIEW in theirs
    expect(lab.output(0).get_by_role("button", name="ours")).to_be_visible()

    lab.restart_kernel()
    lab.reload()
    expect(lab.output(0)).to_contain_text("Button(description='ours'")
    assert lab.outside_requests == []
