"""Everything that is cut from or changed in third-party Python before it ships.

A cut stays only while it saves 1% of the start's bytes or time, of a paint, or of the whole site's bytes. The browser
test that drives every control of every figure guards them. Changes to BokehJS are in bokeh-trimming.mjs.
"""

from explorable.live.cutting import Cut

# Panel checks that these exist without reading them, so they are shipped empty.
ONLY_LOOKED_FOR = ("panel/theme/css/",)

CUTS = {
    "tests": Cut(
        "test suites and their support",
        left_out="*/tests/* *_tests.* numpy/testing/* numpy/conftest.py unittest/* doctest.py",
    ),
    "scripts": Cut(
        "BokehJS ships separately, and no plot needs Panel's own scripts",
        left_out="bokeh/server/static/* panel/dist/*",
    ),
    "build tools": Cut(
        "there is no compiler, and NumPy itself does not import lapack_lite",
        left_out="numpy/f2py/* numpy/_pyinstaller/* numpy/random/_examples/* numpy/linalg/lapack_lite*",
    ),
    "standard library": Cut(
        "there is no network, terminal or second process, and Python has the last three built in",
        left_out="""http/* ftplib.py imaplib.py poplib.py smtplib.py mailbox.py xmlrpc/* wsgiref/* _pyrepl/* pydoc*
        pdb.py multiprocessing/* importlib/_bootstrap* _pydatetime.py _pyio.py""",
    ),
    "whole packages": Cut(
        "each of these imports every widget, pane or model that it has",
        on_demand="panel panel.layout panel.pane panel.models panel.theme panel.widgets bokeh.io",
    ),
    "pages": Cut(
        "templates, script bundles, saving and notebooks: the build writes the page, which loads BokehJS itself",
        stand_ins="""bokeh.core.templates bokeh.embed bokeh.embed.bundle bokeh.embed.util bokeh.util.compiler
        bokeh.util.browser bokeh.io.notebook panel.io.resource_spec panel.io.save panel.io.embed panel.io.notebook
        panel.io.pyodide""",
        not_fetched={
            "jinja2": "Template",
            "jinja2.environment": "Environment",
            "jinja2.loaders": "FileSystemLoader",
            "markupsafe": "Markup",
            "yaml": "",
        },
        edits=[
            ("panel.io.resources", "extension_dirs['panel'] = DIST_DIR", ""),
            (
                "panel.io.resources",
                "_env = get_env()",
                "from types import SimpleNamespace\n"
                "_env = SimpleNamespace(filters={}, globals={}, get_template=lambda name: None)",
            ),
        ],
    ),
    "server": Cut(
        "sessions, and their caches and profiles: the page has no server",
        stand_ins="""bokeh.application.application bokeh.server.session bokeh.util.token panel.io.pages
        panel.io.profile panel.io.cache""",
        harmless="bokeh.server.session._needs_document_lock_on_loop",  # a decorator
    ),
    "components": Cut(
        "the page's controls are native, and its only pane is the Bokeh pane",
        stand_ins="""panel.custom panel.links panel.models.esm panel.pane.image panel.pane.ipywidget panel.pane.markup
        panel.widgets.indicators bokeh.models.widgets bokeh.models.map_plots""",
        classes="panel.pane.plot.Matplotlib panel.pane.plot.RGGPlot panel.pane.plot.YT panel.pane.plot.Folium",
    ),
    "sockets": Cut(
        "there are no sockets or processes, and every request is answered at once, with no event loop",
        stand_ins="""socket ssl selectors subprocess ipaddress urllib.request asyncio.base_events asyncio.graph
        asyncio.runners asyncio.streams asyncio.subprocess asyncio.taskgroups asyncio.threads asyncio.timeouts
        asyncio.transports asyncio.protocols asyncio.unix_events""",
    ),
    "installer": Cut(
        "nothing is installed or scheduled at run time, but a memory image must hold these two imports",
        replaced={
            "pyodide.webloop": "from pyodide_js._api import scheduleCallback\ndef _initialize_event_loop(): pass",
            "pyodide._package_loader": "from pathlib import Path\nfrom pyodide_js import loadedPackages\n"
            'SITE_PACKAGES = DSO_DIR = Path("/library")\ndef init_loaded_packages(): pass',
        },
    ),
    "models": Cut(
        "defining all of Bokeh's models is slow; the plots use or inherit from these, or they are read at import",
        models="""AdaptiveTicker AllIndices AllLabels Annotation Axis BasicTickFormatter BasicTicker CDSView ColorMapper
        Column ColumnDataSource ColumnarDataSource CompositeRenderer ContinuousAxis
        ContinuousColorMapper ContinuousScale ContinuousTicker DataRange DataRange1d DataRenderer
        DataSource FillGlyph Filter FixedTicker FlexBox Glyph GlyphRenderer GuideRenderer HatchGlyph
        ImportedStyleSheet InlineStyleSheet Interpolator LabelingPolicy LayoutDOM LineGlyph LinearAxis
        LinearColorMapper LinearInterpolator LinearScale Mapper Marker MultiLine Notifications
        NumericalRange Pane Patches Plot Range Range1d Renderer Row Scale Scatter Selection
        SelectionPolicy StyleSheet StyledElement Text TextAnnotation TextGlyph TickFormatter Ticker
        Title Toolbar Transform UIElement UnionRenderers XYGlyph DatetimeTickFormatter
        TimedeltaTickFormatter Tool DOMNode""",
        replaced={"bokeh.palettes": '__palettes__ = ["Greys3"]'},  # no model is given one by name
    ),
    "version": Cut(
        "asking for it needs the wheel's records, and the email package to read them",
        edits=[
            ("bokeh", "import importlib.metadata as importlib_metadata", "importlib_metadata = None"),
            ("bokeh", 'importlib_metadata.version("bokeh")', "VERSION"),
        ],
    ),
    "masks": Cut(
        "asking whether an array is masked imports numpy.ma",
        edits=[
            ("bokeh.core.serialization", "isinstance(obj, np.ma.MaskedArray)", "False"),
            ("bokeh.util.serialization", "isinstance(array, np.ma.MaskedArray)", "False"),
        ],
    ),
    "help": Cut(
        "nobody calls help() in the page",
        documentation={"bokeh": "help", "panel": "doc", "param": "doc"},
        replaced={"numpy._core._add_newdocs": "", "numpy._core._add_newdocs_scalars": ""},
        edits=[
            ("bokeh.model.model", '\n\n        if cls.__module__.startswith("bokeh.models"):', "\n        if False:")
        ],
    ),
    "unstable": Cut(
        "it is worked out afresh for each property of each model",
        edits=[
            (
                "bokeh.core.property.bases",
                "return super()._may_have_unstable_default() or \\\n",
                'if "_unstable" in vars(self): return self._unstable\n'
                "        self._unstable = super()._may_have_unstable_default() or \\\n",
            ),
            (
                "bokeh.core.property.bases",
                "for type_param in self.type_params)\n\n    def replace",
                "for type_param in self.type_params)\n        return self._unstable\n\n    def replace",
            ),
        ],
    ),
    "defaults": Cut(
        "to send a model, Bokeh makes the default of each of its properties, and then discards it",
        edits=[
            (
                "bokeh.core.has_props",
                "for key in keys:\n            descriptor = self.lookup(key)",
                "for key in filter(selected_keys.__contains__, keys):\n            descriptor = self.lookup(key)",
            )
        ],
    ),
    "empty defaults": Cut(
        "each model's empty lists and dictionaries are made with it, and again searched for other models",
        edits=[
            (
                "bokeh.core.has_props",
                "if desc.has_unstable_default(self):\n                desc._get(self)",
                "if callable(self._overridden_defaults().get(name, desc.property._default)): desc._get(self)",
            ),
            (
                "bokeh.model.util",
                "for attr in value.properties_with_refs():\n            child = getattr(value, attr)",
                "for attr, kind in value.properties_with_refs().items():\n"
                "            given = attr in value._property_values or attr in value._overridden_defaults()\n"
                "            child = getattr(value, attr) if given or kind._default not in (None, [], {}) else None",
            ),
        ],
    ),
    "ids": Cut(
        "it looks through the environment for each array that is sent",
        edits=[("bokeh.util.serialization", "if settings.simple_ids():", "if True:")],
    ),
}
