"""Reads a console page's forms, and sends them as a browser would."""

from dataclasses import dataclass

from lxml import html


@dataclass
class Form:
    client: object
    page: str
    element: html.FormElement

    @property
    def action(self):
        return self.element.get("action") or self.page

    @property
    def values(self):
        sent = {}
        for name, value in self.element.form_values():
            if "__prefix__" not in name:
                is_text = self.element.xpath(".//textarea[@name=$name]", name=name)
                sent.setdefault(name, []).append(value.removeprefix("\n").replace("\n", "\r\n") if is_text else value)
        return sent

    def send(self, **typed):
        """None unticks a box."""
        data = {name: value for name, value in (self.values | typed).items() if value is not None}
        return self.client.post(self.action, data, follow=True, headers={"Referer": f"http://testserver{self.page}"})


def forms_in(response):
    page = response.wsgi_request.get_full_path()
    return [Form(response.client, page, form) for form in html.fromstring(response.text).forms if form.method == "POST"]


def form_in(response, having):
    """The last form with an input of that name. A form that is offered again comes before the page's own."""
    return [form for form in forms_in(response) if form.element.xpath(".//*[@name=$name]", name=having)][-1]


def offered_again(response):
    return next((form for form in forms_in(response) if "data-unsent" in form.element.attrib), None)


def note_in(response):
    """The words of the note about a form that was not carried out."""
    return " ".join(
        " ".join(html.fromstring(response.text).xpath("//*[contains(@class, 'bd-unsent')]//text()")).split()
    )
