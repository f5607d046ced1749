"""The words of the papers that are no bills."""

COLUMNS = {
    "en": "Date|Ref.|Account|Description|Quantity|Unit|Price|Due|Amount|Balance|Invoice|Payment",
    "de": "Datum|Nr.|Kundennr.|Bezeichnung|Menge|Einheit|Preis|Fällig|Betrag|Saldo|Rechnung|Zahlung",
    "fr": "Date|Réf.|Client|Libellé|Quantité|Unité|Prix HT|Échéance|Montant|Solde|Facture|Règlement",
    "es": "Fecha|Ref.|Cliente|Concepto|Cantidad|Unidad|Precio|Vencimiento|Importe|Saldo|Factura|Cobro",
    "it": "Data|Rif.|Cliente|Descrizione|Quantità|U.M.|Prezzo|Scadenza|Importo|Saldo|Fattura|Incasso",
    "pt": "Data|Ref.|Cliente|Descrição|Quantidade|Un.|Preço|Vencimento|Valor|Saldo|Fatura|Recibo",
    "tr": "Tarih|No|Cari Kod|Açıklama|Miktar|Birim|Fiyat|Vade|Tutar|Bakiye|Fatura|Tahsilat",
}

# A title and a closing note.
FORMS = {
    "statement": {
        "en": (
            "Statement of Account",
            "Payments received after {date} are not shown. Please tell us of any difference.",
        ),
        "de": ("Kontoauszug", "Buchungen bis {date} sind berücksichtigt. Bitte stimmen Sie den Saldo ab."),
        "pt": ("Extrato de Conta Corrente", "Movimentos até {date}. Agradecemos a conferência do saldo."),
        "tr": ("Cari Hesap Ekstresi", "{date} itibarıyla bakiyeniz yukarıdadır. Mutabakatınızı rica ederiz."),
    },
    "reminder": {
        "en": ("Payment Reminder", "Our records show the following as overdue. Please pay by {soon}, or call us."),
        "de": ("Zahlungserinnerung", "Zu folgenden Posten fehlt uns Ihre Zahlung. Bitte überweisen Sie bis {soon}."),
        "fr": (
            "Lettre de relance",
            "Sauf erreur, les factures suivantes restent impayées. Merci de régler avant le {soon}.",
        ),
        "es": ("Aviso de impago", "Las siguientes facturas han vencido. Rogamos su pago antes del {soon}."),
        "it": (
            "Sollecito di pagamento",
            "Le seguenti fatture risultano scadute. Vi preghiamo di saldare entro il {soon}.",
        ),
    },
    "delivery": {
        "en": ("Delivery Note", "Please check the goods on arrival. Received in good condition by:"),
        "de": ("Lieferschein", "Ware vollständig und einwandfrei erhalten. Die Rechnung folgt gesondert."),
        "fr": ("Bon de livraison", "Marchandise reçue en bon état. Date et signature du client :"),
        "es": ("Albarán", "Mercancía entregada, pendiente de facturar. Recibí conforme:"),
        "it": ("Documento di trasporto", "Causale: vendita. Trasporto a cura del mittente. Firma del destinatario:"),
        "pt": ("Guia de Remessa", "Este documento não serve de fatura. Recebido por:"),
        "tr": ("Sevk İrsaliyesi", "Malları eksiksiz teslim aldım. Teslim alan:"),
    },
    "quote": {
        "en": ("Quotation", "These prices hold for 30 days. Please sign and return a copy to accept."),
        "de": ("Angebot", "Dieses Angebot gilt 30 Tage. Wir freuen uns auf Ihren Auftrag."),
        "fr": ("Devis", "Devis valable 30 jours. À retourner signé avec la mention « bon pour accord »."),
        "es": ("Presupuesto", "Presupuesto válido durante 30 días."),
    },
    "pro_forma": {
        "en": ("Pro Forma Invoice", "This is not a tax invoice. We will send one when the order is dispatched."),
        "it": ("Fattura proforma", "Documento senza valore fiscale. La fattura sarà emessa al pagamento."),
        "pt": ("Fatura Pró-forma", "Este documento não serve de fatura."),
        "es": ("Factura proforma", "Documento sin validez fiscal."),
    },
    "price_list": {
        "en": ("Trade Price List", "Prices apply from {soon}, exclude tax and replace all earlier lists."),
        "de": ("Preisliste", "Gültig ab {soon}. Alle Preise zuzüglich Umsatzsteuer."),
        "es": ("Tarifa de precios", "Precios sin IVA, vigentes desde el {soon}."),
        "it": ("Listino prezzi", "Prezzi IVA esclusa, in vigore dal {soon}."),
    },
    "contract": {
        "en": ("Supply Agreement", "Signed for the parties by their authorised representatives."),
        "de": ("Rahmenliefervertrag", "Änderungen dieses Vertrags bedürfen der Schriftform."),
        "fr": ("Contrat de fourniture", "Fait en deux exemplaires, le {date}."),
    },
}

CLAUSES = {
    "en": (
        "Parties and term|{seller} (the Supplier) will supply {buyer} (the Customer) for twelve months from {soon}.",
        "Prices|The prices in the table below exclude tax and are fixed for the term.",
        "Freight|Orders of CUR 250.00 or more are delivered free. Smaller orders carry a delivery charge of CUR 18.50.",
        "Fees|An urgent delivery costs CUR 35.00. No fuel, handling or administration fee may be added.",
        "Payment|Invoices are due 30 days after their date. The Customer may deduct 2% if it pays within 10 days.",
        "Notice|Either party may end this agreement on 60 days' written notice.",
    ),
    "de": (
        "Vertragsparteien und Laufzeit|{seller} beliefert {buyer} ab dem {soon} für zwölf Monate.",
        "Preise|Es gelten die unten genannten Nettopreise. Sie sind für die Laufzeit fest.",
        "Fracht|Ab 300,00 CUR Warenwert liefern wir frei Haus. Darunter beträgt die Frachtpauschale 14,90 CUR.",
        "Gebühren|Eine Eillieferung kostet 40,00 CUR. Weitere Zuschläge werden nicht berechnet.",
        "Zahlung|Rechnungen sind binnen 30 Tagen netto zahlbar, binnen 10 Tagen mit 2 % Skonto.",
        "Kündigung|Die Kündigungsfrist beträgt drei Monate zum Monatsende.",
    ),
    "fr": (
        "Parties et durée|{seller} fournit {buyer} pendant douze mois à compter du {soon}.",
        "Prix|Les prix ci-dessous s'entendent hors taxes et sont fermes pour la durée du contrat.",
        "Transport|Franco de port dès 280,00 CUR HT. En dessous, un forfait de 16,00 CUR HT est facturé.",
        "Frais|Une livraison urgente coûte 45,00 CUR HT. Aucun frais de dossier ne peut être ajouté.",
        "Paiement|Les factures sont payables à 30 jours par virement, sans escompte.",
        "Résiliation|Chaque partie peut résilier par écrit avec un préavis de deux mois.",
    ),
}
